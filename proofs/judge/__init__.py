"""Steps → findings. Weighs the kernel's proofs against the second opinion and the evidence."""
