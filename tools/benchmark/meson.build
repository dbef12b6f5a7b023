benchmark_sources = files(
  'main.cpp',
  'measure.cpp',
  'propagate.cpp',
  'send.cpp',
  'swarm.cpp',
  'update.cpp',
)
