== select-case-on-material
N: 30000..90000
also: dependency-chain
--
integer :: kind_of(${N})
real(dp) :: e(${N})
contains
subroutine setup
  integer :: i
  do i=1,${N}
    kind_of(i) = <<<pick(6):::1+(i-1)*6/${N}>>>
  end do
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    select case (kind_of(i))
      case (1)
      e(i) = 1
      case (2)
      e(i) = e(i)+2
      case (3)
      e(i) = i
      case (4)
      e(i) = -e(i)
      case (5)
      e(i) = e(i)*0.5d0+1
      case (6)
      e(i) = 3-e(i)
    end select
  end do
  step = bits(e(seven))
end function
