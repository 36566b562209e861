"""What codewords and events share: clustering, and ids that outlive a refit."""
