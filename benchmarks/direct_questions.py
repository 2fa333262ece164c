"""The corpus of `t5-question`'s last stage: python -m benchmarks.direct_questions DATA > direct.jsonl.

MeQSum's references favour a few templates ("What are the treatments for"), which a model then gives whatever was asked.
`direct_questions.tsv` has a model-written question for its shorter training messages, put as the patient put it.
"""

import json
import sys
from pathlib import Path

from summarizers.text.readers import Record, read_path

if __name__ == "__main__":
    lines = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    questions = dict(line.split("\t") for line in lines)
    for record in read_path(Path(sys.argv[1]) / "questions" / "train.jsonl.gz"):
        if isinstance(record, Record) and record.id in questions:
            print(json.dumps({"id": record.id, "source": record.source, "reference": questions[record.id]}))
