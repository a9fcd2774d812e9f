//! Vector images as nodes of Bevy's UI.

use bevy::image::TRANSPARENT_IMAGE_HANDLE;
use bevy::prelude::*;
use bevy::ui::widget::{ImageMeasure, update_image_content_size_system};
use bevy::ui::{ComputedUiRenderTargetInfo, ContentSize, NodeMeasure, UiSystems, VisualBox};

use crate::bake::{Grid, Wants};
use crate::image::Showing;
use crate::pictures::{Picture, Pictures};
use crate::scale::step_above;
use crate::{SpritekilnSystems, VectorArt, VectorImage};

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(add_node).add_observer(remove_node).add_systems(
        PostUpdate,
        (
            show.in_set(SpritekilnSystems::Show).before(UiSystems::Content),
            set_natural_size.in_set(UiSystems::Content).after(update_image_content_size_system),
            measure.in_set(SpritekilnSystems::Measure).after(UiSystems::Layout),
        ),
    );
}

/// The two components can come in either order.
fn add_node(
    added: On<Add, (VectorImage, Node)>,
    nodes: Query<(), (With<VectorImage>, With<Node>)>,
    mut commands: Commands,
) {
    if nodes.contains(added.entity) {
        commands.entity(added.entity).try_remove::<Sprite>().try_insert_if_new(ImageNode::default());
    }
}

fn remove_node(removed: On<Remove, VectorImage>, mut sizes: Query<&mut ContentSize>, mut commands: Commands) {
    if let Ok(mut size) = sizes.get_mut(removed.entity) {
        size.clear();
        commands.entity(removed.entity).try_remove::<ImageNode>();
    }
}

fn show(pictures: Pictures, mut nodes: Query<(&VectorImage, &Showing, &mut ImageNode)>) {
    for (image, showing, mut node) in &mut nodes {
        let (page, cell) = match pictures.best(image, Grid::Corner, showing.scale) {
            Picture::Baked(sheet) => {
                let (page, cell) = sheet.frame(showing.frame(image));
                (page, Some(cell))
            }
            Picture::Awaited => continue,
            Picture::Absent => (&TRANSPARENT_IMAGE_HANDLE, None),
        };
        if node.image != *page || node.rect != cell {
            node.image = page.clone();
            node.rect = cell;
        }
    }
}

/// Bevy would size a node by its image's pixels, and each bake for that size would make the node larger yet.
fn set_natural_size(
    arts: Res<Assets<VectorArt>>,
    mut nodes: Query<(Ref<VectorImage>, Ref<ImageNode>, Ref<ComputedUiRenderTargetInfo>, &mut ContentSize)>,
) {
    for (image, node, target, mut content_size) in &mut nodes {
        let Some(art) = arts.get(&image.0) else { continue };
        let is_outdated = arts.is_changed() || image.is_changed() || target.is_changed();
        if (is_outdated || content_size.is_changed()) && art.size().min_element() > 0.0 {
            let size = art.size() * target.scale_factor();
            content_size.set(NodeMeasure::Image(ImageMeasure { size, visual_box: node.visual_box }));
        }
    }
}

fn measure(
    pictures: Pictures,
    time: Res<Time<Real>>,
    mut nodes: Query<(
        &VectorImage,
        &mut Showing,
        &ImageNode,
        &ComputedNode,
        &UiGlobalTransform,
        &InheritedVisibility,
    )>,
    mut wants: ResMut<Wants>,
) {
    for (image, mut showing, node, computed, transform, visibility) in &mut nodes {
        let Some(art) = pictures.art(image) else {
            wants.is_loading |= pictures.is_loading(image);
            continue;
        };
        let area = match node.visual_box {
            VisualBox::ContentBox => computed.content_box(),
            VisualBox::PaddingBox => computed.padding_box(),
            VisualBox::BorderBox => computed.border_box(),
        };
        let scales = area.size() / art.size();
        let keeps_shape = node.image_mode == NodeImageMode::Auto;
        let scale = if keeps_shape { scales.min_element() } else { scales.max_element() };
        if !scale.is_normal() {
            continue;
        }
        let stretch = transform.matrix2.x_axis.length().max(transform.matrix2.y_axis.length());
        showing.scale = showing.watch.follow(scale, time.elapsed()) * step_above(stretch);
        wants.is_zooming |= showing.watch.is_moving(time.elapsed());
        wants.add(image.0.id(), art, Grid::Corner, showing.scale, visibility.get());
    }
}
