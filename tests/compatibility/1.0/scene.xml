<scene version="1">
  <object name="post" model="cube.obj" up="y" scale="2" hpr="90 0 0" position="0 0 0.25" static="true" solid="true"/>
  <object name="east" model="cube.obj" up="z" path="east.path" continuous="true" group="2" mask="0x1"/>
  <object name="north" model="cube.obj" path="north.csv" group="4" mask="1"/>
  <object name="up" model="cube.obj" path="up.csv" group="4" mask="1"/>
  <object name="shelf" model="shelf.xml" position="20 0 0" exclude="stop"/>
</scene>
