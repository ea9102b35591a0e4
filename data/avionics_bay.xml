<product version="1" model="avionics_bay.osgt" motion="fixed">
  <part name="guard" label="Guard of the top shelf" motion="hinge" axis="0 0 -1" pivot="-1 -0.07 0" min="0" max="110"/>
  <part name="cable_duct" label="Cable duct" motion="free"/>
  <assembly path="left_rack/units" material="aluminium" mass="4.5">
    <part name="*" motion="slide" axis="0 -1 0" min="0"/>
  </assembly>
  <assembly path="right_rack/units" material="aluminium" mass="4.5">
    <part name="*" motion="slide" axis="0 -1 0" min="0"/>
  </assembly>
  <part name="transponder" label="Mode S transponder" mass="2.9">
    <key name="power" value="28 V, breaker 14"/>
  </part>
</product>
