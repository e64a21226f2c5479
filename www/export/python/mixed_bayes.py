class MixedNB(ClassifierMixin, BaseEstimator):
    def __init__(self, numeric, var_smoothing, alpha):
        self.numeric = numeric
        self.var_smoothing = var_smoothing
        self.alpha = alpha

    def fit(self, X, y, sample_weight=None):
        weights = np.ones(len(y)) if sample_weight is None else sample_weight
        self.classes_ = np.unique(y)
        self.log_prior_ = np.log([weights[y == label].sum() for label in self.classes_])
        variances = np.nanvar(X, axis=0)
        added = self.var_smoothing * variances[: self.numeric].max(initial=0)
        self.parts_ = {}
        for j in np.flatnonzero(variances > 0):
            known = ~np.isnan(X[:, j])
            if j < self.numeric:
                part = GaussianNB(var_smoothing=added / variances[j])
            else:
                part = CategoricalNB(alpha=self.alpha, fit_prior=False)
            self.parts_[j] = part.fit(X[known, j : j + 1], y[known], weights[known])
        return self

    def predict(self, X):
        scores = np.tile(self.log_prior_, (len(X), 1))
        for j, part in self.parts_.items():
            known = ~np.isnan(X[:, j])
            prior = np.log(part.class_prior_) if j < self.numeric else part.class_log_prior_
            scores[known] += part.predict_joint_log_proba(X[known, j : j + 1]) - prior
        return self.classes_[scores.argmax(axis=1)]
