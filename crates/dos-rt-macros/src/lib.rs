//! The compile-time half of `dos_rt::text!`.
//!
//! `format_args!` keeps its template in the data segment, in a layout that is
//! private to the compiler. This macro takes the same syntax, and writes a
//! template in a layout of our own, which `dos_rt::far::text` describes and reads.

mod template;

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::quote;
use syn::{Error, Ident, LitStr};

use template::Placeholder;

/// Takes the path of the `dos_rt` crate, any context in brackets, a format string, and one token tree for each argument.
#[proc_macro]
pub fn far_text(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand_text(input.into()).unwrap_or_else(Error::into_compile_error).into()
}

/// Takes the path of the `dos_rt` crate, a count, and the format strings for one and for any other number.
#[proc_macro]
pub fn far_plural(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand_plural(input.into()).unwrap_or_else(Error::into_compile_error).into()
}

fn expand_text(input: TokenStream) -> syn::Result<TokenStream> {
    let mut tokens = input.into_iter();
    let crate_path = tokens.next();
    let context = match tokens.next() {
        Some(TokenTree::Group(brackets)) => syn::parse2(brackets.stream())?,
        _ => None,
    };
    let format: LitStr = syn::parse2(tokens.next().into_iter().collect())?;
    let mut placeholders = Vec::new();
    let bytes = encode(context, &format, &mut placeholders)?;
    with_arguments(&crate_path, quote!(#crate_path::__encoded_text!(#bytes)), &placeholders, &format, tokens)
}

fn expand_plural(input: TokenStream) -> syn::Result<TokenStream> {
    let mut tokens = input.into_iter();
    let crate_path = tokens.next();
    let count = tokens.next();
    let one: LitStr = syn::parse2(tokens.next().into_iter().collect())?;
    let other: LitStr = syn::parse2(tokens.next().into_iter().collect())?;
    // The second form usually has every argument, so it gives them their numbers.
    let mut placeholders = Vec::new();
    let other_bytes = encode(None, &other, &mut placeholders)?;
    let one_bytes = encode(None, &one, &mut placeholders)?;
    let template = quote! {
        if #crate_path::far::is_singular(#count) {
            #crate_path::__encoded_text!(#one_bytes)
        } else {
            #crate_path::__encoded_text!(#other_bytes)
        }
    };
    with_arguments(&crate_path, template, &placeholders, &other, tokens)
}

fn encode(context: Option<LitStr>, format: &LitStr, placeholders: &mut Vec<Placeholder>) -> syn::Result<Literal> {
    template::encode(context.map(|context| context.value()).as_deref(), &format.value(), placeholders)
        .map(|bytes| Literal::byte_string(&bytes))
        .map_err(|reason| Error::new(format.span(), reason))
}

fn with_arguments(
    crate_path: &Option<TokenTree>,
    template: TokenStream,
    placeholders: &[Placeholder],
    format: &LitStr,
    mut positional: impl Iterator<Item = TokenTree>,
) -> syn::Result<TokenStream> {
    let mut arguments = Vec::new();
    for placeholder in placeholders {
        arguments.push(argument(placeholder, format, &mut positional)?);
    }
    if let Some(unused) = positional.next() {
        return Err(Error::new(unused.span(), "the format string has no `{}` for this argument"));
    }
    if arguments.is_empty() {
        return Ok(template);
    }
    // A struct expression keeps its temporaries alive in a `let`, as `format_args!` does.
    Ok(quote! {
        (#crate_path::far::Formatted {
            template: #template,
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
