# shellcheck shell=bash
# What the steps share. They source this from the repository's root.

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

apt_install() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    # Two steps can run at once, and apt would refuse the second.
    flock .ci/tools.sh "${as_root[@]}" apt-get update -qq
    flock .ci/tools.sh "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@"
}

# Installs the package (by default of the same name) unless its program is there.
need() {
    command -v "$1" >/dev/null || apt_install "${2:-$1}"
}

# Puts a Python with the scripts' packages and linters first on the path.
use_python() {
    python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
    [[ -x $target/venv/bin/pip ]] || python3 -m venv "$target/venv"
    PATH=$target/venv/bin:$PATH
    pip install -q --disable-pip-version-check -r scripts/requirements.txt
}

# Puts the programs and examples into $target/debug. `cargo build` would compile them
# a second time, because the tests' dependencies turn on other features.
build_programs() {
    cargo test --locked --no-run --quiet
}
