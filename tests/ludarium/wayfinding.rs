//! The way round the site: the map, its downloads, the tabs of a game and the home page.
