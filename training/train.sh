#!/usr/bin/env bash
# Trains the built-in planner on from its shipped weights, and writes the new ones. Seeded; run it again to resume, or
# delete .cache/training to restart.
# usage: training/train.sh DATA [options of train.py]     DATA holds spider/ and samples/
set -euo pipefail
data=$(realpath "${1:?usage: training/train.sh DATA [options of train.py]}")
shift
cd "$(dirname "$0")/.."
work=.cache/training
mkdir -p $work
node scripts/ensure-installed.js

python=${PYTHON:-$work/env/bin/python}
if [ -z "${PYTHON:-}" ]; then
  python3 -m venv $work/env
  $python -m pip install -q -r training/requirements.txt
fi

npx tsx training/prepare.ts "$data" $work
npx tsx training/lexicon.ts $work
$python training/train.py $work "$@"
$python training/export.py $work/checkpoint.pt
npx tsx training/calibrate.ts "$data" $work
npx prettier --write src/engine/planners/*/*.json
