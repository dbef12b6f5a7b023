editor_panel_sources = files(
  'field_controls.cpp',
  'field_table.cpp',
  'inspector.cpp',
  'links_section.cpp',
  'panels.cpp',
  'slot.cpp',
  'tree_panel.cpp',
  'workbench.cpp',
)
