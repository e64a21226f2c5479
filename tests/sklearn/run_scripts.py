"""Runs each exported script that is named, and writes its predictions beside it as JSON."""

import json
import runpy
import sys
import traceback
import warnings

warnings.simplefilter("ignore")
for path in sys.argv[1:]:
    try:
        result = runpy.run_path(path, run_name="__main__")["predictions"]
    except Exception:
        result = traceback.format_exc()
    with open(f"{path}.json", "w", encoding="utf-8") as out:
        json.dump(result, out)
