//! The answer to a request that changed nothing.

use std::fmt::Display;

use serde::Serialize;

use crate::session::language::{Phrase, phrase};
use crate::session::refusal::Refusal;

#[derive(Debug, Serialize, thiserror::Error)]
#[error("{message}")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Failure"))]
pub(crate) struct Error {
    code: ErrorCode,
    message: String,
    /// The same for any language. Its `id` names the cause.
    pub(crate) phrase: Phrase,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum ErrorCode {
    BadMessage,
    Refused,
    Limit,
    NoGame,
}

impl Error {
    /// A message may quote what the client sent, which can be long.
    const MAX_CHARS: usize = 300;

    fn new(code: ErrorCode, message: &dyn Display) -> Self {
        Self::coded(code, Phrase::verbatim(Self::shortened(message)))
    }

    fn coded(code: ErrorCode, phrase: Phrase) -> Self {
        Self { code, message: Self::shortened(&phrase), phrase }
    }

    fn shortened(text: &dyn Display) -> String {
        format!("{text:#}").chars().take(Self::MAX_CHARS).collect()
    }

    pub(crate) fn cannot_open(cause: impl Display) -> Self {
        Self::coded(
            ErrorCode::BadMessage,
            phrase!("cannot-read-record", cause = Self::shortened(&cause)),
        )
    }

    pub(crate) fn at_limit(phrase: Phrase) -> Self {
        Self::coded(ErrorCode::Limit, phrase)
    }

    pub(crate) fn bad_message(message: impl Display) -> Self {
        Self::new(ErrorCode::BadMessage, &message)
    }

    pub(crate) fn refused(message: impl Display) -> Self {
        Self::new(ErrorCode::Refused, &message)
    }

    pub(crate) fn limit(message: impl Display) -> Self {
        Self::new(ErrorCode::Limit, &message)
    }

    pub(crate) fn no_game() -> Self {
        Self::coded(ErrorCode::NoGame, phrase!("no-such-game"))
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        refusal.phrase().into()
    }
}

impl From<Phrase> for Error {
    fn from(refusal: Phrase) -> Self {
        Self::coded(ErrorCode::Refused, refusal)
    }
}

impl From<serde_json::Error> for Error {
    fn from(cause: serde_json::Error) -> Self {
        Self::bad_message(format!("Cannot read the message: {cause}"))
    }
}
