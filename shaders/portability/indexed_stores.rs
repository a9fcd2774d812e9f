//! Finds `vector[index] = value` with an index that is not a constant. FXC has to unroll any loop around such a
//! statement, and fails where it cannot.

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{Block, Expression, Function, Handle, Module, Span, Statement, TypeInner};

/// The first such statement. One outside a loop counts too, since its function may be called from a loop.
pub(super) fn find(module: &Module, info: &ModuleInfo) -> Option<Span> {
    let functions =
        module.functions.iter().map(|(handle, function)| Search { module, function, info: &info[handle] });
    let entry_points = module.entry_points.iter().enumerate().map(|(number, entry_point)| Search {
        module,
        function: &entry_point.function,
        info: info.get_entry_point(number),
    });
    functions.chain(entry_points).find_map(|search| search.in_block(&search.function.body))
}

/// A search of one function.
struct Search<'a> {
    module: &'a Module,
    function: &'a Function,
    info: &'a FunctionInfo,
}

impl Search<'_> {
    fn in_block(&self, block: &Block) -> Option<Span> {
        block.span_iter().find_map(|(statement, span)| match statement {
            Statement::Store { pointer, .. } => self.is_indexed_component(*pointer).then_some(*span),
            Statement::Block(inner) => self.in_block(inner),
            Statement::If { accept, reject, .. } => self.in_block(accept).or_else(|| self.in_block(reject)),
            Statement::Loop { body, continuing, .. } => {
                self.in_block(body).or_else(|| self.in_block(continuing))
            }
            Statement::Switch { cases, .. } => cases.iter().find_map(|case| self.in_block(&case.body)),
            _ => None,
        })
    }

    fn is_indexed_component(&self, pointer: Handle<Expression>) -> bool {
        // A constant index is parsed to `AccessIndex`, so `Access` means a variable one.
        let Expression::Access { base, .. } = self.function.expressions[pointer] else {
            return false;
        };
        let types = &self.module.types;
        match self.info[base].ty.inner_with(types) {
            TypeInner::Pointer { base: pointee, .. } => {
                matches!(types[*pointee].inner, TypeInner::Vector { .. })
            }
            // A matrix's column has this type.
            TypeInner::ValuePointer { size, .. } => size.is_some(),
            _ => false,
        }
    }
}
