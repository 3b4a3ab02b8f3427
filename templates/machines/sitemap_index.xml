<?xml version="1.0" encoding="UTF-8"?>
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  {%- for page in 1..=files %}
    <sitemap><loc>{{ site.absolute(site.base) }}/sitemap.xml?page={{ page }}</loc></sitemap>
  {%- endfor %}
</sitemapindex>
