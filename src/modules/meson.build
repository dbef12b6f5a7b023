# Troupe's own modules are declared here, so that they land in one folder of the build.
subdir('drivers')
subdir('tools')

# The importer is no module, but it is looked for where they are.
if has_import
  importer = executable('troupe-import', importer_main, dependencies: import_dep)
endif

own_modules = []

if has_renderer
  renderer_module = shared_module(
    'renderer',
    'renderer.cpp',
    name_prefix: '',
    dependencies: renderer_dep,
    include_directories: private_headers,
  )
  own_modules += renderer_module
endif

if has_openxr
  openxr_module = shared_module(
    'openxr',
    'openxr.cpp',
    openxr_sources,
    name_prefix: '',
    dependencies: [fmt, gl_dep, openxr_libraries, xr_dep],
    include_directories: private_headers,
  )
  own_modules += openxr_module
endif

if has_physics
  physics_module = shared_module('physics', 'physics.cpp', name_prefix: '', dependencies: physics_dep)
  own_modules += physics_module
endif

if has_net
  net_module = shared_module('net', 'net.cpp', name_prefix: '', dependencies: net_dep)
  own_modules += net_module
endif

# What each module brings, so that an error can name one that has been deleted.
module_names = custom_target(
  output: 'names.txt',
  command: [executable('list-names', 'list_names.cpp', dependencies: [dependency('dl'), fmt, stock_dep]), own_modules],
  capture: true,
  build_by_default: true,
)
