//! Makes properties of the fields of levels and entities.

use glam::Vec2;
use serde::Deserialize;
use serde_json::value::RawValue;
use spritekiln_core::{Error, Result};
use spritekiln_world::map::{Properties, Property};

use super::level::MapBuilder;
use super::scalars::{HexColor, Int};
use super::schema::{EntityReference, Field, GridPoint, TileRect};
use super::tilesets::Region;

enum FieldError {
    /// Only this value is left out, with a warning.
    Unreadable(String),
    /// The whole project fails.
    OverLimit(Error),
}

impl From<Error> for FieldError {
    fn from(error: Error) -> Self {
        Self::OverLimit(error)
    }
}

impl MapBuilder<'_, '_> {
    /// `cell_size` is that of the grid which points are on. `owner` is what messages call the level or the entity.
    pub(super) fn properties(
        &mut self,
        fields: &[Field],
        cell_size: Vec2,
        owner: &str,
    ) -> Result<Properties> {
        let mut properties = Properties::new();
        for field in fields {
            let element = format!("{owner}, field {}", field.identifier);
            let item_kind = field.kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
            let result = match item_kind {
                Some(kind) => self.list(kind, &field.value, cell_size, &element),
                None => self.value(&field.kind, &field.value, cell_size, &element),
            };
            properties.insert(field.identifier.to_string(), self.or_null(result, &element)?);
        }
        Ok(properties)
    }

    fn or_null(&mut self, result: Result<Property, FieldError>, element: &str) -> Result<Property> {
        match result {
            Ok(property) => Ok(property),
            Err(FieldError::Unreadable(cause)) => {
                self.context.warn(element, format!("{cause}, so it is null"));
                Ok(Property::Null)
            }
            Err(FieldError::OverLimit(error)) => Err(error),
        }
    }

    fn list(
        &mut self,
        kind: &str,
        json: &RawValue,
        cell_size: Vec2,
        element: &str,
    ) -> Result<Property, FieldError> {
        let items: Option<Vec<&RawValue>> = parse(json, "Array")?;
        let Some(items) = items else { return Ok(Property::Null) };
        self.context.count(element, |budget| budget.count_elements(items.len()))?;
        let mut list = Vec::new();
        for item in items {
            let result = self.value(kind, item, cell_size, element);
            list.push(self.or_null(result, element)?);
        }
        Ok(Property::List(list))
    }

    fn value(
        &mut self,
        kind: &str,
        json: &RawValue,
        cell_size: Vec2,
        element: &str,
    ) -> Result<Property, FieldError> {
        if json.get() == "null" {
            return Ok(Property::Null);
        }
        let property = match kind {
            "Bool" => Property::Bool(parse(json, kind)?),
            "Int" => Property::Int(whole(parse(json, kind)?)?),
            "Float" => Property::Float(parse(json, kind)?),
            "String" | "Multilines" => Property::String(parse(json, kind)?),
            "FilePath" => Property::File(parse(json, kind)?),
            "Color" => Property::Color(parse::<HexColor>(json, kind)?.0),
            "Point" => {
                let point: GridPoint = parse(json, kind)?;
                Property::Point((Int::pair([point.cx, point.cy]).as_vec2() + 0.5) * cell_size)
            }
            "Tile" => {
                let region = Region::from(&parse::<TileRect>(json, kind)?);
                self.tile_id(region.into(), element)?.map_or(Property::Null, Property::Tile)
            }
            "EntityRef" => Property::Object(self.entity_id(&parse(json, kind)?)?),
            _ if kind.starts_with("LocalEnum.") || kind.starts_with("ExternEnum.") => {
                Property::String(parse(json, kind)?)
            }
            _ => return Err(FieldError::Unreadable(format!("its type `{kind}` is not known"))),
        };
        Ok(property)
    }

    fn entity_id(&self, reference: &EntityReference) -> Result<u32, FieldError> {
        let iid = &*reference.entity_iid;
        let id = self.lookup.entity_ids.get(iid).copied();
        id.ok_or_else(|| FieldError::Unreadable(format!("the project has no entity `{iid}`")))
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a RawValue, kind: &str) -> Result<T, FieldError> {
    serde_json::from_str(json.get())
        .map_err(|_| FieldError::Unreadable(format!("its value is not a valid `{kind}`")))
}

fn whole(number: f64) -> Result<i32, FieldError> {
    let whole = number as i32;
    if f64::from(whole) != number {
        return Err(FieldError::Unreadable(format!("{number:?} is not a whole number of 32 bits")));
    }
    Ok(whole)
}
