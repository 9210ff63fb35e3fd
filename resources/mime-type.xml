<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-dyadic-workspace">
    <comment>Dyadic workspace</comment>
    <sub-class-of type="application/json"/>
    <icon name="dyadic"/>
    <glob pattern="*.dyadic"/>
  </mime-type>
</mime-info>
