# shellcheck shell=bash
# Installs what .ci/run needs. What is already there is left alone.

TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/tokensat-ci
WASM_RUST=1.96.0
export PATH=$TOOLS/python/bin:$TOOLS/bin:$PATH:/usr/games

install_tools() {
  install_debian_packages picosat cadical minisat cryptominisat sat4j sgt-puzzles chromium-headless-shell \
    firefox-esr fonts-dejavu-core shellcheck python3-venv texlive-latex-base texlive-pictures
  command -v npm >/dev/null || install_debian_packages nodejs npm
  npm ci
  [ -x "$TOOLS/python/bin/pip" ] || python3 -m venv "$TOOLS/python"
  pip install --quiet ruff==0.17.8 mypy==2.5.0 clingo==5.8.3 sympy==1.14.0 python-sat==1.9.dev27 \
    maturin==1.17.0 pytest==9.2.0 pandas==3.1.2 numpy==2.4.6 nbclient==0.11.0 ipykernel==7.4.0
  command -v rate >/dev/null || cargo install --locked rate@0.3.0 --root "$TOOLS"
  install_wasm_toolchain
}

install_debian_packages() {
  local package missing=() sudo=()
  for package in "$@"; do
    dpkg -s "$package" >/dev/null 2>&1 || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

has_wasm_target() {
  [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]
}

# rustup's target where it is installed; else conda-forge's toolchain where micromamba is at hand.
install_wasm_toolchain() {
  if has_wasm_target || [ -x "$TOOLS/wasm/bin/cargo" ]; then
    return 0
  elif command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$TOOLS/wasm" -c conda-forge \
      "rust=$WASM_RUST" "rust-std-wasm32-unknown-unknown=$WASM_RUST"
  else
    rustup target add wasm32-unknown-unknown
  fi
}

with_wasm_toolchain() {
  if has_wasm_target; then
    "$@"
  else
    PATH=$TOOLS/wasm/bin:$PATH CARGO_TARGET_DIR=$PWD/target/wasm "$@"
  fi
}
