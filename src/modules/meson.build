# Troupe's own modules are declared here, so that they land in one folder of the build.
subdir('drivers')
subdir('tools')

# The importer is no module, but it is looked for where they are.
if has_import
  importer = executable(
    'troupe-import',
    importer_main,
    dependencies: import_dep,
    install: true,
    install_dir: module_folder,
    install_rpath: installed_module['install_rpath'],
  )
endif

own_modules = []

if has_renderer
  renderer_module = shared_module(
    'renderer',
    'renderer.cpp',
    dependencies: [renderer_dep, visuals_internal],
    kwargs: installed_module,
  )
  own_modules += renderer_module
endif

if has_openxr
  openxr_module = shared_module(
    'openxr',
    'openxr.cpp',
    openxr_sources,
    dependencies: [base_internal, fmt, gl_dep, openxr_libraries, xr_internal],
    link_with: openxr_gl_binding,
    include_directories: openxr_headers,
    kwargs: installed_module,
  )
  own_modules += openxr_module
endif

# Each of these only registers the types of its part's library.
foreach name : ['physics', 'net', 'script', 'audio', 'particles', 'navigation', 'ui']
  if get_variable('has_' + name)
    module = shared_module(
      name,
      name + '.cpp',
      dependencies: get_variable(name + '_dep'),
      kwargs: installed_module,
    )
    set_variable(name + '_module', module)
    own_modules += module
  endif
endforeach

# What each module brings, so that an error can name one that has been deleted.
module_names = custom_target(
  output: 'names.txt',
  command: [
    executable('list-names', 'list_names.cpp', dependencies: [core_internal, fmt, stock_dep]),
    own_modules,
  ],
  capture: true,
  install: true,
  install_dir: module_folder,
)
