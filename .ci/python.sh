#!/usr/bin/env bash
# Builds the wheel, installs it in a fresh environment in SCRATCH, and checks it there.
# Usage: .ci/python.sh SCRATCH [PROFILE], with the tools of .ci/tools.sh on the path.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1"
scratch=$(cd "$1" && pwd)

cd "$root"
mypy --strict python/tokensat
maturin build --profile "${2:-release}" --out "$scratch/wheels"

cd "$scratch"
python3 -m venv --clear --without-pip fresh
pip --python fresh/bin/python install --quiet --no-index wheels/tokensat-*-abi3-*.whl
fresh/bin/python -c 'import tokensat; assert tokensat.count("a | b") == 3'

# Only now does it see the tools, so the line above has shown that it needs no other package.
packages='import sysconfig; print(sysconfig.get_path("purelib"))'
python3 -c "$packages" >"$(fresh/bin/python -c "$packages")/tools.pth"
export PATH=$scratch/fresh/bin:$PATH
python -m mypy.stubtest --concise tokensat._engine
python -m pytest --quiet -p no:cacheprovider -W error::UserWarning "$root/python/tests"
