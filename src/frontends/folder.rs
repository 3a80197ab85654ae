//! Where games in progress are kept.

use std::path::PathBuf;

pub(crate) fn games_folder() -> PathBuf {
    std::env::var_os("FIVEFOLD_GAMES").map(PathBuf::from).unwrap_or_else(|| {
        let base = dirs::state_dir().or_else(dirs::data_local_dir);
        base.unwrap_or_default().join("fivefold")
    })
}
