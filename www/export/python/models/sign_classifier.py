class SignClassifier(ClassifierMixin, BaseEstimator):
    """Regresses on +1 for each class and -1 for the rest, and picks the largest response."""

    def __init__(self, regressor):
        self.regressor = regressor

    def fit(self, X, y, sample_weight=None):
        self.classes_ = np.unique(y)
        signs = np.where(y[:, None] == self.classes_, 1.0, -1.0)
        self.regressor_ = clone(self.regressor).fit(X, signs, sample_weight=sample_weight)
        return self

    def responses(self, X):
        return self.regressor_.predict(X)

    def predict(self, X):
        return self.classes_[self.responses(X).argmax(axis=1)]
