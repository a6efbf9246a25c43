"""Repairs, luck, certificates and explanations. These only propose: the kernel decides."""
