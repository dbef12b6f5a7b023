# Troupe's own modules are declared here, so that they land in one folder of the build.
subdir('drivers')

# The importer is no module, but it is looked for where they are.
if has_import
  importer = executable('troupe-import', importer_main, dependencies: import_dep)
endif

if has_renderer
  renderer_module = shared_module(
    'renderer',
    'renderer.cpp',
    name_prefix: '',
    dependencies: renderer_dep,
    include_directories: private_headers,
  )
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
endif

if has_physics
  physics_module = shared_module('physics', 'physics.cpp', name_prefix: '', dependencies: physics_dep)
endif
