"""Write cases.json: cross-validation, curves and per-class metrics, answered by scikit-learn."""

import json
from pathlib import Path

import numpy as np
import sklearn
from sklearn import metrics
from sklearn.datasets import make_blobs, make_moons
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

ROWS, TRAIN, FOLDS = 150, 90, 5


def datasets() -> dict:
    rng = np.random.default_rng(1)
    moons = make_moons(ROWS, noise=0.35, random_state=1)
    blobs = make_blobs(ROWS, centers=[[0, 0], [2, 1], [0, 2.5]], random_state=2)
    gaps = moons[0] * [100, 1]
    gaps[rng.choice(ROWS, 15, replace=False), 0] = np.nan
    # Far apart, with wrong labels among the rows to score: probabilities round to 1, yet order matters.
    far = make_blobs(ROWS, centers=[[0, 0], [9, 9]], random_state=3)
    far[1][TRAIN::6] ^= 1
    surface = rng.uniform(-2, 2, (ROWS, 2))
    heights = (np.sin(surface[:, 0]) + surface[:, 1] / 2 + rng.normal(0, 0.2, ROWS)).round(4)
    named = {"moons": moons, "blobs": blobs, "gaps": (gaps, moons[1]), "far": far, "surface": (surface, heights)}
    return {name: (x.round(4), y, rng.permutation(ROWS) % FOLDS) for name, (x, y) in named.items()}


CASES = [
    ("moons", {"algorithm": "bayes"}, GaussianNB()),
    ("blobs", {"algorithm": "bayes"}, GaussianNB()),
    ("far", {"algorithm": "bayes"}, GaussianNB()),
    ("moons", {"algorithm": "knn", "k": 7, "scale": "standard"}, make_pipeline(StandardScaler(), KNeighborsClassifier(7))),
    ("blobs", {"algorithm": "knn", "k": 7}, KNeighborsClassifier(7)),
    (
        "gaps",
        {"algorithm": "knn", "k": 5, "scale": "minmax", "fill": "median"},
        make_pipeline(SimpleImputer(strategy="median"), MinMaxScaler(), KNeighborsClassifier(5)),
    ),
    ("moons", {"algorithm": "cart", "maxDepth": 2}, DecisionTreeClassifier(max_depth=2, random_state=0)),
    ("moons", {"algorithm": "svm", "gamma": 1, "tol": 1e-8}, SVC(gamma=1, tol=1e-8)),
    ("blobs", {"algorithm": "logistic"}, LogisticRegression(tol=1e-10, max_iter=1000)),
    ("surface", {"algorithm": "knn", "task": "regress", "k": 4}, KNeighborsRegressor(4)),
]


def ranking_scores(model, x):
    """One column per class. Two-class Bayes is ranked by log odds, which do not saturate."""
    if isinstance(model, GaussianNB) and len(model.classes_) == 2:
        odds = np.diff(model.predict_joint_log_proba(x))[:, 0]
    elif isinstance(model, SVC):
        odds = model.decision_function(x)
    else:
        return model.predict_proba(x)
    return np.column_stack([-odds, odds])


def curves(member, scores) -> dict:
    false_rate, true_rate, _ = metrics.roc_curve(member, scores, drop_intermediate=False)
    return {
        "falsePositiveRate": false_rate,
        "recall": true_rate,
        "precision": metrics.precision_recall_curve(member, scores)[0][::-1],
        "auc": metrics.roc_auc_score(member, scores),
        "averagePrecision": metrics.average_precision_score(member, scores),
    }


def answer(spec, model, x, y, folds) -> dict:
    regresses = spec.get("task") == "regress"
    scoring = "neg_root_mean_squared_error" if regresses else "accuracy"
    scores = cross_val_score(model, x, y, cv=PredefinedSplit(folds), scoring=scoring)
    truth, predicted = y[TRAIN:], model.fit(x[:TRAIN], y[:TRAIN]).predict(x[TRAIN:])
    if regresses:
        held_out = {"rmse": metrics.root_mean_squared_error(truth, predicted), "r2": metrics.r2_score(truth, predicted)}
        return {"foldErrors": -scores, "metrics": held_out, "curves": []}
    precision, recall, _, _ = metrics.precision_recall_fscore_support(truth, predicted)
    held_out = {"confusion": metrics.confusion_matrix(truth, predicted), "precision": precision, "recall": recall}
    ranked = ranking_scores(model, x[TRAIN:])
    each = [curves(truth == label, ranked[:, label]) for label in model.classes_]
    return {"foldErrors": 1 - scores, "metrics": held_out, "curves": each}


def main() -> None:
    data = datasets()
    content = {
        "source": f"scikit-learn {sklearn.__version__}",
        "trainRows": TRAIN,
        "datasets": {name: {"x": x, "y": y, "folds": folds} for name, (x, y, folds) in data.items()},
        "cases": [{"dataset": name, "spec": spec, **answer(spec, model, *data[name])} for name, spec, model in CASES],
    }
    text = json.dumps(content, default=lambda array: array.round(8).tolist(), separators=(",", ":"))
    (Path(__file__).parent / "cases.json").write_text(text.replace("NaN", "null") + "\n")


if __name__ == "__main__":
    main()
