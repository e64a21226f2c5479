class MixedNB(ClassifierMixin, BaseEstimator):
    """GaussianNB on the first columns and CategoricalNB on the rest, skipping missing cells."""

    def __init__(self, numeric, var_smoothing, alpha, unbiased=False, smooth_prior=False):
        self.numeric = numeric
        self.var_smoothing = var_smoothing
        self.alpha = alpha
        self.unbiased = unbiased
        self.smooth_prior = smooth_prior

    def fit(self, X, y, sample_weight=None):
        weights = np.ones(len(y)) if sample_weight is None else sample_weight
        self.classes_ = np.unique(y)
        counts = np.array([weights[y == label].sum() for label in self.classes_])
        self.log_prior_ = np.log(counts + self.alpha if self.smooth_prior else counts)
        known = ~np.isnan(X)
        varied = [j for j in range(X.shape[1]) if len(np.unique(X[known[:, j], j])) > 1]
        widest = max((np.nanvar(X[:, j]) for j in varied if j < self.numeric), default=0)
        self.bells_, self.tables_ = {}, {}
        for j in varied:
            column = X[known[:, j], j]
            groups = [known[:, j] & (y == label) for label in self.classes_]
            if j < self.numeric:
                bells = [self._bell(X[rows, j], weights[rows], column, widest) for rows in groups]
                self.bells_[j] = np.transpose(bells)
            else:
                tables = [self._table(X[rows, j], weights[rows], column) for rows in groups]
                self.tables_[j] = np.transpose(tables)
        return self

    def _bell(self, cells, weights, column, widest):
        if len(cells) == 0:  # A class that never has the cell gets the whole column's bell.
            cells, weights = column, None
        mean = np.average(cells, weights=weights)
        variance = np.average((cells - mean) ** 2, weights=weights)
        if self.unbiased and weights is not None:
            variance /= max(1 - (weights**2).sum() / weights.sum() ** 2, 1e-9)
        variance += self.var_smoothing * widest
        return mean, np.sqrt(max(variance, 1e-18 * column.var()))

    def _table(self, cells, weights, column):
        counts = np.bincount(cells.astype(int), weights, int(column.max()) + 1) + max(self.alpha, 1e-100)
        return np.log(counts / counts.sum())

    def predict_proba(self, X):
        scores = np.tile(self.log_prior_, (len(X), 1))
        known = ~np.isnan(X)
        for j, (means, deviations) in self.bells_.items():
            scores[known[:, j]] += norm.logpdf(X[known[:, j], j, None], means, deviations)
        for j, table in self.tables_.items():
            scores[known[:, j]] += table[X[known[:, j], j].astype(int)]
        return softmax(scores, axis=1)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
