has_navigation = false
