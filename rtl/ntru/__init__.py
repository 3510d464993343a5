"""The convolution core's model and workload."""
