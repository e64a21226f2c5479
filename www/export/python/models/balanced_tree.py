class BalancedTree(DecisionTreeClassifier):
    """Balances the classes by their weight, where class_weight would go by their rows."""

    def fit(self, X, y, sample_weight):
        return super().fit(X, y, sample_weight / np.bincount(y, sample_weight)[y])
