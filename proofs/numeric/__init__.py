"""The second opinion: claims evaluated at concrete n. It shares no algebra with the kernel."""
