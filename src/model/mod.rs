//! Values, schemas, and the structs that declare them. Pure: no I/O and no wire types.

mod attribute;
pub mod check;
pub mod compare;
mod departures;
mod describe;
mod diagnostics;
mod field;
mod json;
pub mod merge;
mod number;
mod object;
mod shape;
mod types;
mod validate;
mod value;

pub use attribute::{Attribute, Conversion, Mode};
pub use diagnostics::{Diagnostic, Diagnostics, Path, Severity, Step};
pub use field::{Field, Map, Model, Typed};
pub use json::Mismatch;
pub use number::Number;
pub use object::{Declaration, Object};
pub use tetra_derive::Model;
pub use types::Type;
pub use value::Value;

/// A JSON document, as APIs send and take them.
pub type Json = serde_json::Value;
