//! The one look of every progress bar.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on stderr for `total` steps. It draws only on a terminal.
pub(crate) fn bar(total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} ({eta} left) {wide_msg}")
        .expect("the template is valid");
    ProgressBar::new(total).with_style(style)
}
