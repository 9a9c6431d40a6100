//! The compile-time half of `dos_rt::text!`.
//!
//! `format_args!` keeps its template in the data segment, in a layout that is
//! private to the compiler. This macro takes the same syntax, and writes a
//! template in a layout of our own, which `dos_rt::far::text` describes and reads.

mod template;

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::quote;
use syn::{Error, Ident, LitStr};

use template::{Placeholder, Template};

/// Takes the path of the `dos_rt` crate, a format string, and one token tree for each argument.
#[proc_macro]
pub fn far_text(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into()).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let mut tokens = input.into_iter();
    let crate_path = tokens.next();
    let format: LitStr = syn::parse2(tokens.next().into_iter().collect())?;
    let template = Template::parse(&format.value()).map_err(|reason| Error::new(format.span(), reason))?;

    let mut arguments = Vec::new();
    for placeholder in &template.placeholders {
        arguments.push(argument(placeholder, &format, &mut tokens)?);
    }
    if let Some(unused) = tokens.next() {
        return Err(Error::new(unused.span(), "the format string has no `{}` for this argument"));
    }

    let bytes = Literal::byte_string(&template.bytes);
    let text = quote!(#crate_path::__encoded_text!(#bytes));
    if arguments.is_empty() {
        return Ok(text);
    }
    // A struct expression keeps its temporaries alive in a `let`, as `format_args!` does.
    Ok(quote! {
        (#crate_path::far::Formatted {
            template: #text,
            arguments: &[#(&#arguments as &dyn ::core::fmt::Display),*],
        })
    })
}

/// The expression that a placeholder shows.
fn argument(
    placeholder: &Placeholder,
    format: &LitStr,
    positional: &mut impl Iterator<Item = TokenTree>,
) -> syn::Result<TokenStream> {
    // The format string's span lets a name refer to the caller's variable.
    let span = format.span();
    let value = match &placeholder.name {
        Some(name) => TokenTree::from(Ident::new(name, span)),
        None => positional.next().ok_or_else(|| Error::new(span, "a `{}` has no argument"))?,
    };
    Ok(match &placeholder.options {
        Some(options) => {
            let format = LitStr::new(&format!("{{:{options}}}"), span);
            quote!(::core::format_args!(#format, #value))
        }
        None => quote!(#value),
    })
}
