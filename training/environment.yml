name: throughline-training
channels: [conda-forge]
dependencies:
  - python=3.11
  - pytorch=2.13=cpu*
  - transformers
  - onnx
  - onnxruntime
  - scipy
  - pip
