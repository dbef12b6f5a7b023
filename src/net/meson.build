has_net = enet.found() and sodium.found()
if not has_net
  subdir_done()
endif

net_needs = [interaction_behaviours_dep, scene_dep]

net_lib = shared_library(
  'troupe-net',
  'authority.cpp',
  'causes.cpp',
  'client.cpp',
  'handshake.cpp',
  'host.cpp',
  'manifest.cpp',
  'net.cpp',
  'poses.cpp',
  'publisher.cpp',
  'replica_table.cpp',
  'replicated.cpp',
  'session.cpp',
  'transport.cpp',
  'values.cpp',
  dependencies: [enet, fmt, sodium, stock_dep, threads, xxhash] + net_needs,
  kwargs: installed_library,
)

net_dep = declare_dependency(link_with: net_lib, dependencies: net_needs)
