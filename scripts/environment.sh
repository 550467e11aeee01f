# Sourced by the other scripts. `use_environment EXTRAS` makes .venv on first use, installs the
# project into it with those extras, and sets $bin to its folder of programs.

use_environment() {
    venv="$root/.venv"
    [ -f "$venv/pyvenv.cfg" ] || make_environment
    bin="$venv/bin"
    [ -d "$bin" ] || bin="$venv/Scripts"
    stamp="$venv/installed-${1:-core}"
    if ! cmp -s "$root/pyproject.toml" "$stamp"; then
        echo "Installing Spiderbank${1:+ ($1)} into .venv. This happens once." >&2
        (cd "$root" && "$bin/python" -m pip install --quiet --disable-pip-version-check \
            --editable ".${1:+[$1]}") >"$venv/install.log" 2>&1 || {
            cat "$venv/install.log" >&2
            exit 1
        }
        cp "$root/pyproject.toml" "$stamp"
    fi
}

make_environment() {
    for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -m venv "$venv" >&2 && return
            rm -rf "$venv"
            exit 1
        fi
    done
    echo "error: Spiderbank needs Python 3.11 or later; set PYTHON to its path" >&2
    exit 1
}
