app_lib = shared_library(
  'troupe-app',
  'bake_verb.cpp',
  'baked_folder.cpp',
  'check_verb.cpp',
  'chrome_trace.cpp',
  'command_line.cpp',
  'describing_verbs.cpp',
  'edit_verb.cpp',
  'files.cpp',
  'first_clip.cpp',
  'frame_loop.cpp',
  'run.cpp',
  'run_verb.cpp',
  'sharing.cpp',
  'xr_driver.cpp',
  has_platform ? ['display.cpp', 'png.cpp'] : 'display_none.cpp',
  include_directories: private_headers,
  dependencies: [
    core_dep,
    dependency('CLI11'),
    dependency('libxxhash'),
    fmt,
    scene_dep,
    has_platform ? [dependency('stb', include_type: 'system'), platform_dep] : [],
  ],
)

app_dep = declare_dependency(link_with: app_lib, dependencies: [core_dep, scene_dep])
