"""What leaves as a file: ONNX graphs and reports."""
