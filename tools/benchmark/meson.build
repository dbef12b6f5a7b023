benchmark_sources = files(
  'main.cpp',
  'measure.cpp',
  'propagate.cpp',
  'send.cpp',
  'stream.cpp',
  'swarm.cpp',
  'update.cpp',
)
