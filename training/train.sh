#!/usr/bin/env bash
# Trains the built-in planner and writes its weights. Seeded; run it again to resume, or delete .cache/training to restart.
# usage: training/train.sh DATA [options of train.py]     DATA holds spider/, samples/ and csv/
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

spider=("$data/spider/train.json" "$data/spider/database")
[ -f $work/held-out.jsonl ] || npx tsx training/prepare.ts "${spider[@]}" $work/held-out.jsonl --held-out
[ -f $work/spider.jsonl ] || npx tsx training/prepare.ts "${spider[@]}" $work/spider.jsonl
if [ ! -f $work/generated.jsonl ]; then
  npx tsx training/questions/generate.ts --out $work/questions --count 30000 --variants 3 --seed 1
  npx tsx training/prepare.ts $work/questions/questions.jsonl $work/questions/database $work/generated.jsonl
fi

$python training/train.py $work "$@"
$python training/export.py $work/checkpoint.pt
npx tsx bench/questions/build-databases.ts "$data" $work/validation
npx tsx training/calibrate.ts "$data" $work/validation
