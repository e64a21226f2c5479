class Gaussians(ClassifierMixin, BaseEstimator):
    """LDA or QDA, with row weights and unbiased or singular covariances, which scikit-learn's own lack."""

    def __init__(self, pooled, shrinkage, unbiased):
        self.pooled = pooled
        self.shrinkage = shrinkage
        self.unbiased = unbiased

    def fit(self, X, y, sample_weight=None):
        weights = np.ones(len(y)) if sample_weight is None else sample_weight
        spread = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 0)
        self.centre_ = X.mean(axis=0)
        self.unit_ = np.full_like(spread, spread.max()) if self.shrinkage else spread
        self.unit_[self.unit_ == 0] = np.inf
        X = (X - self.centre_) / self.unit_
        self.classes_ = np.unique(y)
        self.log_prior_, self.means_, scatters, divisors = [], [], [], []
        for label in self.classes_:
            rows, own = X[y == label], weights[y == label]
            mean, total = np.average(rows, axis=0, weights=own), own.sum()
            self.log_prior_.append(np.log(total))
            self.means_.append(mean)
            scatters.append((own * (rows - mean).T) @ (rows - mean))
            divisors.append(max(total - self.unbiased * (own**2).sum() / total, 1e-9 * total))
        if self.pooled:
            self.factors_ = [self._factor(sum(scatters) / sum(divisors))] * len(scatters)
        else:
            self.factors_ = [self._factor(scatter / n) for scatter, n in zip(scatters, divisors)]
        return self

    def _factor(self, covariance):
        sphere = np.eye(len(covariance))
        covariance = (1 - self.shrinkage) * covariance + self.shrinkage * np.diag(covariance).mean() * sphere
        is_singular = np.linalg.eigvalsh(covariance)[0] < 1e-12
        return np.linalg.cholesky(covariance + is_singular * 1e-9 * sphere)

    def predict_proba(self, X):
        X = (X - self.centre_) / self.unit_
        logits = [
            log_prior - np.log(np.diag(factor)).sum() - (np.linalg.solve(factor, (X - mean).T) ** 2).sum(axis=0) / 2
            for log_prior, mean, factor in zip(self.log_prior_, self.means_, self.factors_)
        ]
        return softmax(np.transpose(logits), axis=1)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
