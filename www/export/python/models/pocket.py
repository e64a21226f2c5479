class PocketPerceptron(ClassifierMixin, BaseEstimator):
    """A perceptron that keeps the weights with the fewest training errors. scikit-learn's keeps the last."""

    def __init__(self, rate, epochs):
        self.rate = rate
        self.epochs = epochs

    def fit(self, X, y, sample_weight=None):
        weights = np.ones(len(y)) if sample_weight is None else sample_weight
        self.classes_ = np.unique(y)
        rows = np.c_[X, np.ones(len(y))]
        positives = self.classes_[1:] if len(self.classes_) == 2 else self.classes_
        self.lines_ = np.array([self._line(rows * np.where(y == label, 1, -1)[:, None], weights) for label in positives])
        return self

    def _line(self, signed_rows, weights):
        line, fewest = np.zeros(signed_rows.shape[1]), np.inf
        for _ in range(self.epochs):
            for row, weight in zip(signed_rows, weights):
                if row @ line <= 0:
                    line = line + self.rate * weight * row
                    errors = sum(weights[signed_rows @ line <= 0])
                    if errors < fewest:
                        pocket, fewest = line, errors
        return pocket

    def decision_function(self, X):
        values = np.c_[X, np.ones(len(X))] @ self.lines_.T
        return values[:, 0] if len(self.classes_) == 2 else values

    def predict(self, X):
        values = self.decision_function(X)
        return self.classes_[(values > 0).astype(int) if values.ndim == 1 else values.argmax(axis=1)]
