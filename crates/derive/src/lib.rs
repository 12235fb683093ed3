//! `#[derive(Model)]`: one struct gives a schema and the conversions to and from its values.
//!
//! The macro knows no option by name. `#[tf(replace, default = 3)]` becomes the calls
//! `.replace().default(3)` on `tetra::model::Attribute`, or on `Object` when it stands on the
//! struct or after `flatten`, so the compiler reports a misspelt option at its place.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Expr, ExprLit, Fields, Lit, Meta, parse_macro_input};

#[proc_macro_derive(Model, attributes(tf))]
pub fn derive_model(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let name = &input.ident;
    let Data::Struct(syn::DataStruct { fields: Fields::Named(fields), .. }) = &input.data else {
        return Err(syn::Error::new_spanned(name, "a model is a struct with named fields"));
    };
    if !input.generics.params.is_empty() {
        return Err(syn::Error::new_spanned(&input.generics, "a model cannot be generic; share fields with `flatten`"));
    }

    let (mut attributes, mut flattened, mut decode, mut encode, mut encode_flattened) =
        (vec![], vec![], vec![], vec![], vec![]);
    for field in &fields.named {
        let (Some(ident), ty) = (&field.ident, &field.ty) else { continue };
        let Options { flatten, calls } = Options::parse(&field.attrs)?;
        if flatten {
            flattened.push(quote!(.flatten(<#ty as Model>::schema().clone() #(#calls)*)));
            decode.push(quote!(#ident: <#ty as Model>::from_value(value)));
            encode_flattened.push(quote!(value.fill_from(Model::to_value(&self.#ident));));
        } else {
            let (key, description) = (ident.unraw().to_string(), doc_comment(&field.attrs));
            let options = if calls.is_empty() { quote!(::std::convert::identity) } else { quote!(|it| it #(#calls)*) };
            attributes.push(quote!(Declaration(#key, #description, <#ty>::ty, #options)));
            decode.push(quote!(#ident: Field::from_value(value.get(#key))));
            encode.push(quote!(value.set(#key, self.#ident.to_value());));
        }
    }

    let description = doc_comment(&input.attrs);
    let calls = Options::parse(&input.attrs)?.calls;
    Ok(quote! {
        const _: () = {
            use ::tetra::model::{Attribute, Declaration, Field, Model, Object, Value};

            impl Model for #name {
                fn schema() -> &'static Object {
                    static SCHEMA: ::std::sync::OnceLock<Object> = ::std::sync::OnceLock::new();
                    // As a pointer, it needs no `get_or_init` of its own.
                    let build: fn() -> Object =
                        || Object::declared(#description, const { &[#(#attributes),*] }) #(#calls)* #(#flattened)*;
                    SCHEMA.get_or_init(build)
                }

                fn from_value(value: &Value) -> Self {
                    Self { #(#decode,)* }
                }

                fn to_value(&self) -> Value {
                    let mut value = Value::empty_object();
                    #(#encode)*
                    #(#encode_flattened)*
                    value
                }
            }
        };
    })
}

#[derive(Default)]
struct Options {
    flatten: bool,
    calls: Vec<TokenStream>,
}

impl Options {
    fn parse(attributes: &[Attribute]) -> syn::Result<Self> {
        let mut options = Self::default();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("tf")) {
            attribute.parse_nested_meta(|option| {
                let method = option.path.require_ident()?;
                if method == "flatten" {
                    options.flatten = true;
                    return Ok(());
                }
                let has_argument = option.input.peek(syn::Token![=]);
                let argument: Option<Expr> = if has_argument { Some(option.value()?.parse()?) } else { None };
                options.calls.push(quote_spanned!(method.span()=> .#method(#argument)));
                Ok(())
            })?;
        }
        Ok(options)
    }
}

/// The doc comment with each paragraph on one line.
fn doc_comment(attributes: &[Attribute]) -> String {
    let lines: Vec<String> = attributes
        .iter()
        .filter_map(|attribute| match &attribute.meta {
            Meta::NameValue(doc) if doc.path.is_ident("doc") => match &doc.value {
                Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
                _ => None,
            },
            _ => None,
        })
        .collect();
    lines.split(String::is_empty).map(|paragraph| paragraph.join(" ")).collect::<Vec<_>>().join("\n\n")
}

#[cfg(test)]
mod tests {
    use syn::parse_quote;

    use super::*;

    #[test]
    fn what_cannot_be_a_model_is_explained() {
        let message = |input: DeriveInput| expand(&input).map(|_| ()).unwrap_err().to_string();
        assert!(
            message(parse_quote!(
                enum Colour {}
            ))
            .contains("named fields")
        );
        assert!(
            message(parse_quote!(
                struct Box<T> {
                    inner: T,
                }
            ))
            .contains("flatten")
        );
    }

    #[test]
    fn doc_comments_keep_paragraphs_but_not_line_breaks() {
        let input: DeriveInput = parse_quote! {
            /// One
            /// line.
            ///
            /// Two.
            struct Sample {}
        };
        assert_eq!(doc_comment(&input.attrs), "One line.\n\nTwo.");
    }
}
