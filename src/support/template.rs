//! Text with named slots, such as `{rows} {cols}`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Error;

/// What a template may name.
pub trait Slot: Copy + PartialEq + 'static {
    /// Every slot, with its name.
    const NAMES: &'static [(&'static str, Self)];
}

/// A stretch of a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece<S> {
    /// Text that stands for itself.
    Text(String),
    /// A place for a value.
    Slot(S),
}

/// Text in which a lower-case name in braces is a slot. Any other brace is text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String", bound = "S: Slot")]
pub struct Template<S>(pub Vec<Piece<S>>);

impl<S: Slot> Template<S> {
    /// One that is written in the source, and so known to be right.
    pub fn known(text: &str) -> Self {
        text.parse().expect("its slots exist")
    }

    /// Its slots, in order.
    pub fn slots(&self) -> impl Iterator<Item = S> + '_ {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Slot(slot) => Some(*slot),
            Piece::Text(_) => None,
        })
    }

    /// Whether it names `slot`.
    pub fn has(&self, slot: S) -> bool {
        self.slots().any(|named| named == slot)
    }

    /// Appends it to `out`, with what `fill` appends for each slot.
    pub fn write(&self, out: &mut Vec<u8>, mut fill: impl FnMut(S, &mut Vec<u8>)) {
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => out.extend_from_slice(text.as_bytes()),
                Piece::Slot(slot) => fill(*slot, out),
            }
        }
    }
}

impl<S> Default for Template<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: Slot> FromStr for Template<S> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_name = |name: &&str| {
            !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
        };
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (at, _) in text.match_indices('{') {
            let Some(name) = text[at + 1..].split_once('}').map(|(name, _)| name).filter(is_name)
            else {
                continue;
            };
            let known = S::NAMES.iter().map(|(known, _)| known);
            let slot = S::NAMES.iter().find(|(known, _)| *known == name);
            let &(_, slot) = slot.ok_or_else(|| Error::unknown("slot", name, known))?;
            pieces.extend([Piece::Text(text[done..at].to_owned()), Piece::Slot(slot)]);
            done = at + name.len() + 2;
        }
        pieces.push(Piece::Text(text[done..].to_owned()));
        pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
        Ok(Self(pieces))
    }
}

impl<S: Slot> fmt::Display for Template<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => f.write_str(text),
            Piece::Slot(slot) => {
                let mut names = S::NAMES.iter().filter(|(_, named)| named == slot);
                names.try_for_each(|(name, _)| write!(f, "{{{name}}}"))
            }
        })
    }
}

impl<S: Slot> TryFrom<String> for Template<S> {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl<S: Slot> From<Template<S>> for String {
    fn from(template: Template<S>) -> Self {
        template.to_string()
    }
}
