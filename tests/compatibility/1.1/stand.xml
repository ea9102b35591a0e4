<product version="1" model="stand.obj" up="z" units="m" convert="true" chordError="0.001">
  <part name="base" motion="fixed" material="steel"/>
  <part name="flap" motion="hinge" axis="0 -1 0" pivot="-1.9 0 0.05" min="0" max="80"/>
</product>
