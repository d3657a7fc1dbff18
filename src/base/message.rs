//! What there is to say, as data: an id in the catalogue, and typed arguments.
//!
//! A message has no `Display`, so that none can become English by accident. A [`Voice`](super::Voice)
//! makes the sentence.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

/// `msg!("km-goes-back", line, back_m = fixed(back_m, 0))`. The catalogue's test finds each use, and
/// holds that both languages have the id and take exactly these arguments.
macro_rules! msg {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::base::Message::new($id)
            $(.with(stringify!($name), &$crate::base::msg!(@ $name $($value)?)))*
    };
    (@ $name:ident) => { $name };
    (@ $name:ident $value:expr) => { $value };
}

/// The sentence for a [`msg!`], in a voice.
macro_rules! say {
    ($voice:expr, $($message:tt)*) => { $voice.say(&$crate::base::msg!($($message)*)) };
}

pub(crate) use {msg, say};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Message {
    pub(super) id: Cow<'static, str>,
    /// An attribute, in place of the message's own sentence.
    pub(super) part: Option<&'static str>,
    pub(super) args: Vec<(&'static str, Arg)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Arg {
    /// The same in every language: users' text, or what they are to type.
    Text(String),
    /// A file's name, whose folders a front may leave out.
    Path(String),
    /// It can choose a plural form.
    Whole(i64),
    /// With so many decimals, or else all that it has.
    Decimal(f64, Option<usize>),

    Message(Message),
    /// The items, and the id of the message that joins the last one on.
    List(Vec<Arg>, &'static str),
}

impl Message {
    pub fn new(id: &'static str) -> Self {
        Self { id: id.into(), part: None, args: Vec::new() }
    }

    /// The message `family-name`, where a family has one for each rule, tag or the like.
    pub fn member(family: &'static str, name: impl std::fmt::Display) -> Self {
        Self { id: format!("{family}-{name}").replace([' ', '_'], "-").into(), ..Self::new(family) }
    }

    pub fn with(mut self, name: &'static str, value: &impl ToArg) -> Self {
        self.args.push((name, value.to_arg()));
        self
    }

    pub fn part(&self, attribute: &'static str) -> Self {
        Self { part: Some(attribute), ..self.clone() }
    }
}

pub(crate) fn fixed(value: f64, decimals: usize) -> Arg {
    Arg::Decimal(value, Some(decimals))
}

pub(crate) fn file_name(name: impl std::fmt::Display) -> Arg {
    Arg::Path(name.to_string())
}

/// `a, b and c`
pub(crate) fn all_of(items: impl IntoIterator<Item: ToArg>) -> Arg {
    Arg::List(items.into_iter().map(|item| item.to_arg()).collect(), "list-and")
}

/// `a, b or c`
pub(crate) fn one_of(items: impl IntoIterator<Item: ToArg>) -> Arg {
    Arg::List(items.into_iter().map(|item| item.to_arg()).collect(), "list-or")
}

pub(crate) trait ToArg {
    fn to_arg(&self) -> Arg;
}

impl<T: ToArg + ?Sized> ToArg for &T {
    fn to_arg(&self) -> Arg {
        T::to_arg(self)
    }
}

macro_rules! to_arg {
    ($($($kind:ty),+ => |$value:ident| $arg:expr;)*) => {$($(
        impl ToArg for $kind {
            fn to_arg(&self) -> Arg {
                let $value = self;
                $arg
            }
        }
    )+)*};
}

to_arg! {
    Arg => |arg| arg.clone();
    Message => |message| Arg::Message(message.clone());
    str, String, Cow<'_, str>, char, bool => |text| Arg::Text(text.to_string());
    Path, PathBuf => |path| file_name(path.display());

    u8, u16, u32, u64, usize, i32 => |whole| Arg::Whole(*whole as i64);
    i64 => |whole| Arg::Whole(*whole);
    f64 => |number| Arg::Decimal(*number, None);

}
