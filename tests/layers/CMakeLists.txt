gol_python_test(layers test_layers.py LABELS once)
