"""The parts of workloads/generate."""
