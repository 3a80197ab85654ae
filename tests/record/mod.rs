//! Game records, through the library and `fivefold convert`.

mod convert;
mod formats;
mod sites;
