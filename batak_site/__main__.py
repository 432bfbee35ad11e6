from batak_site.cli import main

main()
