<product version="1" model="shelf.obj" up="z" units="cm" label="Shelf" material="steel" motion="fixed">
  <ignore name="ghost"/>
  <key name="manual" value="chapter 25"/>
  <assembly name="movers" label="Moving parts" mass="2.5">
    <part name="draw*" motion="slide" axis="1 0 0" min="0" max="2">
      <key name="torque" value="25 Nm"/>
    </part>
    <part path="lid" material="glass" motion="hinge" axis="0 1 0" pivot="0.6 0 1" min="0" max="90"/>
  </assembly>
  <part name="stop" motion="free"/>
</product>
