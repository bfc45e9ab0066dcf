name = "Sample Isles: Solvane Coast"
version = "1.0"
supported_version = "v1.37.*"
tags = { "Map" }
dependencies = { "Sample Isles" }
