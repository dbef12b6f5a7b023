benchmark_sources = files(
  'main.cpp',
  'measure.cpp',
  'propagate.cpp',
  'send.cpp',
  'update.cpp',
)
