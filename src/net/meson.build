has_net = enet.found() and opus.found() and sodium.found()
if not has_net
  subdir_done()
endif

net_needs = [interaction_behaviours_dep, scene_dep]

net_lib = shared_library(
  'troupe-net',
  'authority.cpp',
  'causes.cpp',
  'client.cpp',
  'client_links.cpp',
  'crypto.cpp',
  'enet_commands.cpp',
  'event_queue.cpp',
  'field_table.cpp',
  'gateway.cpp',
  'handshake.cpp',
  'host.cpp',
  'host_links.cpp',
  'links.cpp',
  'manifest.cpp',
  'messages.cpp',
  'mirror.cpp',
  'net.cpp',
  'players.cpp',
  'poses.cpp',
  'publisher.cpp',
  'referee.cpp',
  'references.cpp',
  'replica_table.cpp',
  'replicated.cpp',
  'roster.cpp',
  'secure_socket.cpp',
  'session.cpp',
  'shadow.cpp',
  'spectator.cpp',
  'transport.cpp',
  'values.cpp',
  'voice.cpp',
  'voice_chat.cpp',
  dependencies: [enet, fmt, opus, sodium, stock_dep, threads, xxhash] + net_needs,
  kwargs: installed_library,
)

net_dep = declare_dependency(link_with: net_lib, dependencies: net_needs)
