<scene version="1" convert="false" chordError="0.001">
  <object name="stand" model="stand.obj" up="z" static="true" ground="false">
    <part name="base" ground="true" maxSlope="20"/>
    <part name="crumb" group="2" mask="2"/>
  </object>
  <object name="cube" model="../1.0/cube.obj" up="z" scale="0.2" position="0 0 0.2" path="across.csv"/>
</scene>
