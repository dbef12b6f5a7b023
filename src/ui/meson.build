has_ui = get_option('ui').allowed()
if not has_ui
  subdir_done()
endif

ui_needs = [interaction_behaviours_dep]

ui_lib = shared_library(
  'troupe-ui',
  'aiming.cpp',
  'cell.cpp',
  'choices.cpp',
  'control.cpp',
  'controls.cpp',
  'field_line.cpp',
  'fingerprint.cpp',
  'focus_keeper.cpp',
  'gather.cpp',
  'interaction.cpp',
  'interface.cpp',
  'keyboard.cpp',
  'keys.cpp',
  'layout.cpp',
  'output.cpp',
  'paint.cpp',
  'panel.cpp',
  'placement.cpp',
  'rebind.cpp',
  'surface.cpp',
  'text_field.cpp',
  'touching.cpp',
  dependencies: ui_needs,
  kwargs: installed_library,
)

ui_dep = declare_dependency(link_with: ui_lib, dependencies: ui_needs)
